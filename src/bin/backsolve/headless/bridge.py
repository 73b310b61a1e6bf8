"""Relays cells to a Jupyter kernel: a JSON string in, a JSON list of outputs back, a line each."""

import json
import queue
import sys
from typing import Any

from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.manager import KernelManager

OUTPUTS = {"stream", "execute_result", "display_data", "error"}


def execute(manager: KernelManager, client: BlockingKernelClient, code: str) -> list[Any]:
    request = client.execute(code, allow_stdin=False)
    outputs: list[Any] = []
    while True:
        try:
            message = client.get_iopub_msg(timeout=1)
        except queue.Empty:
            if not manager.is_alive():
                sys.exit("The kernel died.")
            continue
        kind, content = message["msg_type"], message["content"]
        if kind in OUTPUTS:
            outputs.append({"output_type": kind, **content})
        elif content.get("execution_state") == "idle" and message["parent_header"].get("msg_id") == request:
            return outputs


def main() -> None:
    manager = KernelManager(kernel_name="rust")
    manager.start_kernel(stdout=sys.stderr)
    client = manager.blocking_client()
    try:
        client.start_channels()
        client.wait_for_ready()
        print("[]", flush=True)
        for line in sys.stdin:
            print(json.dumps(execute(manager, client, json.loads(line))), flush=True)
    except RuntimeError as error:
        sys.exit(str(error))
    finally:
        client.stop_channels()
        manager.shutdown_kernel()


if __name__ == "__main__":
    main()
