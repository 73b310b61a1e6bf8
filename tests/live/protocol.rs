//! The kernel's side of Jupyter's protocol.

use crate::client::Client;
use crate::processes::ports_listened_on;
use crate::support::{
    CHECKOUT, assert_mentions, backsolve, cache, finish, kernel, nbconvert, write_notebook,
};
use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;

#[test]
#[ignore = "needs the kernel"]
fn jupyters_own_suite_passes() {
    backsolve();
    let suite = Path::new(env!("CARGO_TARGET_TMPDIR")).join("jupyter-kernel-test");
    let python = || Command::new(cache().join("python/bin/python"));
    let install =
        ["-m", "pip", "install", "--no-deps", "--upgrade", "jupyter_kernel_test==0.7.0", "--target"];
    finish(python().args(install).arg(&suite), true);
    let mut run = python();
    run.arg(Path::new(CHECKOUT).join("tests/live/conformance.py")).arg("-v").env("PYTHONPATH", &suite);
    let said = finish(run.env("JUPYTER_PATH", cache().join("jupyter/data")), true);
    for test in [
        "completion",
        "display_data",
        "error",
        "execute_result",
        "execute_stderr",
        "execute_stdout",
        "inspect",
        "is_complete",
    ] {
        let line = said.lines().find(|line| line.starts_with(&format!("test_{test} "))).unwrap();
        assert!(line.ends_with("ok"), "{said}");
    }
}

#[test]
#[ignore = "needs the kernel"]
fn nbconvert_runs_the_registered_kernel_and_fails_on_a_broken_notebook() {
    let folder = tempfile::tempdir().unwrap();
    let users_jupyter = folder.path().join("jupyter");
    finish(backsolve().args(["setup", "--register"]).env("JUPYTER_DATA_DIR", &users_jupyter), true);
    let converting = |cell: &str| {
        let notebook = folder.path().join("lesson.ipynb");
        write_notebook(&notebook, &["use backsolve::prelude::*;", cell]);
        let mut jupyter = nbconvert(&cache());
        jupyter.env("JUPYTER_DATA_DIR", &users_jupyter).env_remove("BACKSOLVE_CACHE");
        jupyter.arg("--ExecutePreprocessor.kernel_name=backsolve").arg(notebook);
        jupyter
    };
    let slow = "sweep(0..3, |n| { std::thread::sleep(std::time::Duration::from_secs(1)); Ok(n) })?;";
    let sound = finish(&mut converting(&format!("{slow}\nrace(50, 1..=10).solve()?.losing()?")), true);
    assert!(!sound.contains("not able to be represented"), "{sound}");
    assert_mentions(sound, &["6, 17, 28, 39, 50"]);
    assert_mentions(finish(&mut converting("race(5, [0]).solve()?"), false), &["A step of 0"]);
}

fn at_end(client: &mut Client, kind: &str, code: &str) -> Value {
    let id =
        client.send(kind, json!({ "code": code, "cursor_pos": code.chars().count(), "detail_level": 0 }));
    client.answer(&id).reply
}

fn tab(client: &mut Client, code: &str) -> Vec<String> {
    serde_json::from_value(at_end(client, "complete_request", code)["matches"].clone()).unwrap()
}

#[test]
#[ignore = "needs the kernel"]
fn tab_offers_public_names_ours_first_and_harms_nothing() {
    let (mut client, _folder) = kernel();
    client.run("let fifty = race(50, 1..=10).solve()?;\nlet list = vec![1];");
    for unfinished in [
        "race(",
        "race(fif",
        "race(50, 1..",
        "\"é → ",
        "let x = [",
        "}",
        ":restart\nfifty.x",
        "fifty.outcome(0)?.",
    ] {
        tab(&mut client, unfinished);
    }
    let names = tab(&mut client, "// é\nfifty.");
    let others = names.iter().position(|name| name == "clone").unwrap();
    assert!(names[..others].contains(&"winning_moves".to_owned()) && names[0] == "answer_key", "{names:?}");
    assert_eq!(names.windows(2).filter(|pair| pair[0] > pair[1]).count(), 1, "{names:?}");
    for private in ["solved", "codec", "id", "find", "evcxr_display"] {
        assert!(!names.contains(&private.to_owned()), "{names:?}");
    }
    assert!(names.iter().all(|name| name.chars().all(|c| c == '_' || c.is_alphanumeric())), "{names:?}");
    assert_eq!(tab(&mut client, "for n in 0..3 { assert!(fifty.outc"), ["outcome"]);
    for unfinished in ["for n in fifty.outc", "{ if Some(fifty.outc", "match fifty.outc"] {
        assert_eq!(tab(&mut client, unfinished), ["outcome"], "{unfinished}");
    }
    assert_eq!(tab(&mut client, "list.bu"), [""; 0]);
    assert_eq!(tab(&mut client, "Steps::f"), ["from_fn", "from"]);
    assert_eq!(tab(&mut client, "backsolve::p"), ["pay", "plotters", "polars", "prelude"]);
    assert_eq!(tab(&mut client, ":var"), [":vars"]);
    assert_eq!(at_end(&mut client, "complete_request", "\"é\"; fif")["cursor_start"], 5);

    for code in ["race", "race(", "race(50, "] {
        let text = at_end(&mut client, "inspect_request", code)["data"]["text/plain"].clone();
        assert_mentions(text, &["fn race(target: u64", "whoever says"]);
    }
    assert_mentions(at_end(&mut client, "inspect_request", "fifty.losing"), &["fn losing", "stations"]);
    let documented = at_end(&mut client, "inspect_request", "fifty.ladder")["data"]["text/plain"].clone();
    assert_mentions(documented.as_str().unwrap(), &["\nErrors:\n"]);
    assert_eq!(client.run("fifty.positions()").result(), "51");
}

#[test]
#[ignore = "needs the kernel"]
fn outputs_come_in_order_and_text_stays_text() {
    let (mut client, folder) = kernel();
    let shown = client.run("for n in 4..7 {\n    print!(\"{n}\");\n    race(n, [1]).solve()?.ladder()?.show();\n}\nsweep(0..2, Ok)?.show();");
    let kinds = shown.published.iter().map(|message| message["msg_type"].as_str().unwrap());
    let outputs =
        Vec::from_iter(kinds.filter(|kind| ["stream", "display_data", "execute_result"].contains(kind)));
    assert_eq!(outputs, [&["stream", "display_data"].repeat(3)[..], &["display_data"]].concat());

    let saved = client.run("race(5, [1]).solve()?.play()?.save(\"x.html\")?");
    assert!(saved.all("execute_result").is_empty() && folder.path().join("x.html").exists());

    client.run(r#"let sly = Game::new(0_u8, |_| None).named("x\nEVCXR_END_CONTENT\nEVCXR_BEGIN_CONTENT text/html\n<i>\nEVCXR_END_CONTENT\n");"#);
    for code in ["sly.solve()", "Some(sly.solve()?.tree())", "sly.to_string()"] {
        assert!(!client.run(code).all("execute_result")[0]["data"]["text/html"].to_string().contains("<i>"));
    }

    let slow = client
        .run("sweep(0..40, |n| { std::thread::sleep(std::time::Duration::from_millis(100)); Ok(n) })?;");
    let (first, updates) = (slow.all("display_data"), slow.all("update_display_data"));
    assert!(first.len() == 1 && updates.len() > 1 && slow.all("stream").is_empty(), "{slow:?}");
    assert!(updates.iter().all(|update| update["transient"] == first[0]["transient"]));
    assert_mentions(first[0], &["rows swept"]);
    assert_eq!(updates.last().unwrap()["data"], json!({ "text/plain": "" }));

    client.run("let [low, high] = [1, 2];");
    client.run("let [low, high] = [3, 4];");
    assert_eq!(client.run("low + high").result(), "7");
    assert_mentions(client.run(":vars").result(), &["low: i32"]);
    assert_eq!(client.run(":fmt {:#x}\n255").result(), "0xff");
    client.run(":fmt\n:clear");
    assert!(!client.run(":vars").result().contains("low"));
    assert_mentions(client.run("race(5, [1])").result(), &["whoever says 5"]);

    client.run(":dep evcxr_input = \"1\"");
    let id = client.queue("evcxr_input::get_string(\"Name\")");
    client.until(&id, |message| message["msg_type"] == "input_request");
    client.send("input_reply", json!({ "value": "Ada" }));
    assert_eq!(client.answer(&id).result(), "\"Ada\"");
}

#[test]
#[ignore = "needs the kernel"]
fn short_messages_are_answered_bad_ones_dropped_and_only_the_given_ports_are_open() {
    let (mut client, folder) = kernel();
    let expressions = json!({ "twice": "kept * 2", "wrong": "unknown" });
    let id =
        client.send("execute_request", json!({ "code": "let kept = 7;", "user_expressions": expressions }));
    let reply = client.answer(&id).reply;
    assert_eq!(reply["execution_count"], 1);
    assert_eq!(reply["user_expressions"]["twice"]["data"]["text/plain"], "14");
    assert_eq!(reply["user_expressions"]["wrong"]["status"], "error");
    let id =
        client.send("history_request", json!({ "raw": true, "output": false, "hist_access_type": "range" }));
    assert_eq!(client.answer(&id).reply["history"], json!([]));
    client.order(
        json!({ "do": "kernel_info_request", "content": {}, "id": "info", "channel": "control_channel" }),
    );
    assert_eq!(client.answer("info").all("status").len(), 2);

    let header = |kind: &str| {
        json!({ "msg_id": "forged", "username": "", "session": "", "msg_type": kind, "version": "5.3" })
            .to_string()
    };
    let write =
        json!({ "code": "std::fs::write(\"forged\", \"\")?;", "silent": false, "store_history": false });
    for (channel, kind, content) in [
        ("shell_channel", "execute_request", write.to_string()),
        ("control_channel", "shutdown_request", json!({ "restart": false }).to_string()),
    ] {
        let forged = |signature: &str| json!(["<IDS|MSG>", signature, header(kind), "{}", "{}", content]);
        for frames in [
            forged(&"0".repeat(64)),
            forged(""),
            forged("zz"),
            json!(["junk"]),
            json!(["<IDS|MSG>"]),
            json!(["<IDS|MSG>", "", "{"]),
        ] {
            client.order(json!({ "do": "frames", "channel": channel, "frames": frames }));
        }
    }
    client.send("execute_request", json!({ "code": 7 }));
    client.send("no_such_request", json!({}));
    assert_eq!(client.run("kept").result(), "7");
    assert!(!folder.path().join("forged").exists());

    let connection = client.facts["connection"].as_object().unwrap();
    let ports = connection.iter().filter(|(name, _)| name.ends_with("_port"));
    // As Linux writes 127.0.0.1.
    let mut given = Vec::from_iter(ports.map(|(_, port)| format!("0100007F:{:04X}", port.as_u64().unwrap())));
    given.sort();
    if cfg!(target_os = "linux") {
        assert_eq!(ports_listened_on(client.facts["pid"].as_u64().unwrap() as u32), given);
    }
}

#[test]
#[ignore = "needs the kernel"]
fn the_evaluators_own_tests_pass() {
    backsolve();
    // With set-up's settings, so that only the tests are built.
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "--release", "--locked", "--target", "host-tuple", "--target-dir", "../target"]);
    cargo.current_dir(cache().join("evaluator/source")).env("CARGO_PROFILE_RELEASE_STRIP", "debuginfo");
    assert_mentions(finish(&mut cargo, true), &["test rounding::", "test definitions::"]);
}
