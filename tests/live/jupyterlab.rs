//! The launcher's JupyterLab, in a browser, with the real kernel.

use crate::browser::{Browser, ENTER, RIGHT, SHIFT, TAB};
use crate::client::Client;
use crate::processes::{Background, ports_listened_on};
use crate::support::{assert_mentions, backsolve, cache, finish, write_notebook, write_script};
use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;

#[test]
#[ignore = "needs the kernel and Chromium"]
fn widgets_are_live_as_shipped_static_when_untrusted_and_ctrl_c_ends_it_all() {
    let folder = tempfile::tempdir().unwrap();
    let notebooks = folder.path().join("notebooks");
    finish(backsolve().arg("new").arg(folder.path()), true);
    let lesson = fs::read_to_string(notebooks.join("02-twenty-one.ipynb")).unwrap();
    fs::write(notebooks.join("stranger.ipynb"), lesson.replace("a lesson", "from a stranger")).unwrap();
    fs::write(notebooks.join("class.csv"), "name,score\nAnn,3\n").unwrap();
    let first_cell = "let class = read_csv(\"class.csv\")?;\nrace(9, 1..=3).solve()?.play()?";
    write_notebook(&notebooks.join("fresh.ipynb"), &[first_cell, ""]);
    let (opener, opened) = (folder.path().join("browser"), folder.path().join("opened"));
    write_script(&opener, &format!("echo \"$@\" > '{}'", opened.display()));

    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken_port = taken.local_addr().unwrap().port().to_string();
    let mut lab = Background::start(
        backsolve().args(["--port", &taken_port]).env("BROWSER", opener).current_dir(folder.path()),
    );
    let (port, token) = lab.until("its address", |log| {
        let (port, rest) = log.split_once("http://127.0.0.1:")?.1.split_once("/lab?token=")?;
        Some((port.to_owned(), rest.split_once('\n')?.0.trim().to_owned()))
    });
    assert!(port != taken_port && token.len() >= 32, "{}", lab.log());
    let page =
        lab.until("the browser", |_| fs::read_to_string(&opened).ok().filter(|line| line.ends_with('\n')));
    assert!(page.starts_with("file:") && !page.contains(&token), "{page}");
    let runtime = std::path::Path::new(page.trim().trim_start_matches("file:")).parent().unwrap();
    assert_eq!(runtime.metadata().unwrap().permissions().mode() & 0o077, 0);
    let browser = Browser::open();
    let open = |name: &str| {
        browser.visit(&format!(
            "http://127.0.0.1:{port}/lab/workspaces/{name}/tree/{name}.ipynb?reset&token={token}"
        ))
    };

    open("02-twenty-one");
    browser.wait_for("widget(0) && !document.querySelector('#jupyterlab-splash')");
    browser.press(0, "2");
    assert!(browser.text(0, ".status").contains("The machine says 5."));
    browser.screenshot("lab-trusted");

    open("stranger");
    browser.wait_for(
        "hosts()[0]?.querySelector('img')?.naturalWidth && !document.querySelector('#jupyterlab-splash')",
    );
    let fallback = browser.evaluate("widget(0) ? 'live' : hosts()[0].innerText").to_string();
    assert!(
        fallback.contains("To get the controls") && !fallback.contains("station") && fallback.len() < 300,
        "{fallback}"
    );
    browser.screenshot("lab-untrusted");

    let export = format!(
        "http://127.0.0.1:{port}/nbconvert/html/02-twenty-one.ipynb?sanitize_html=true&token={token}"
    );
    browser.visit(&export);
    browser.wait_for("document.querySelector('.jp-OutputArea-output img')?.naturalWidth");
    let page = browser.evaluate("document.body.innerText").to_string();
    assert_mentions(&page, &["For the teacher", "divides n − count", "untick Sanitize"]);
    for raw in ["<p>", "<img", "base64", "use strict", "allow JavaScript"] {
        assert!(!page.contains(raw), "{raw}");
    }
    assert_eq!(browser.evaluate("document.querySelectorAll('body script').length"), 0);
    browser.screenshot("lab-export");

    open("fresh");
    browser.wait_for("document.querySelector('.jp-Notebook-ExecutionIndicator[data-status=idle]') && !document.querySelector('#jupyterlab-splash')");
    browser.click("document.querySelector('.jp-Cell .cm-content')");
    browser.keys(&[&format!("{SHIFT}{ENTER}")]);
    browser.wait_for("widget(0)");
    browser.press(0, "1");
    // In the notebook these would cut the cell, add two more, and open an editor.
    browser.keys(&["x", "a", "b", RIGHT, RIGHT, ENTER, RIGHT, RIGHT, ENTER]);
    assert!(browser.text(0, ".status").contains("You win!"), "{}", browser.text(0, ".status"));
    assert_eq!(browser.evaluate("document.querySelectorAll('.jp-Notebook .jp-Cell').length"), 2);

    browser.click("document.querySelectorAll('.jp-Cell .cm-content')[1]");
    browser.keys(&["c", "l", "a", "s", "s", ".", TAB]);
    browser.wait_for("document.querySelector('.jp-Completer-item[data-value=bar_chart]')");
    if cfg!(target_os = "linux") {
        assert_eq!(ports_listened_on(lab.child.id()).len(), 1, "only JupyterLab should have a port");
    }

    assert!(finish(backsolve().arg("clean"), false).contains("in use"));
    drop(browser);
    lab.interrupt();
}

#[test]
#[ignore = "needs the kernel"]
fn one_spare_kernel_serves_any_folder_and_ends_with_the_launcher() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("inner");
    fs::create_dir(&inner).unwrap();
    let mut lab = Background::start(backsolve().args(["lab", "--no-browser"]).arg(folder.path()));
    let spares_ready =
        |count| move |log: &str| (log.matches("A spare kernel is ready").count() == count).then_some(());
    lab.until("a spare", spares_ready(1));
    let office = lab.spares();
    let desks = || Vec::from_iter(fs::read_dir(&office).unwrap().map(|desk| desk.unwrap().path()));
    let waiting = || desks().iter().filter(|desk| !desk.join("taken").exists()).count();

    let mut client = Client::start(&cache(), &inner, Some(&office));
    assert!(office.join("0/taken").exists());
    client.run("let kept = race(5, [1]).solve()?;\nkept.ladder()?.save(\"here.svg\")?;");
    assert!(inner.join("here.svg").exists());
    assert_eq!(client.run(":vars").result().lines().count(), 1);

    lab.until("the next spare", spares_ready(2));
    assert_eq!(waiting(), 1);
    client.order(serde_json::json!({ "do": "restart" }));
    assert_eq!(client.run(":vars").result(), "");
    assert!(office.join("1/taken").exists());
    drop(client);
    lab.interrupt();
    assert!(!office.exists());
}
