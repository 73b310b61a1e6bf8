"""Jupyter's own client on a pipe: an order in, and every message from the kernel out, a JSON line each."""

import json
import queue
import sys
import threading

from jupyter_client.manager import KernelManager


def obey(manager, client, order):
    if order["do"] == "interrupt":
        manager.interrupt_kernel()
    elif order["do"] == "restart":
        manager.restart_kernel()
        client.wait_for_ready()
    elif order["do"] == "frames":
        getattr(client, order["channel"]).socket.send_multipart([frame.encode() for frame in order["frames"]])
    else:
        message = client.session.msg(order["do"], order["content"])
        message["header"]["msg_id"] = order["id"]
        usual = "stdin_channel" if order["do"] == "input_reply" else "shell_channel"
        getattr(client, order.get("channel", usual)).send(message)


def main():
    manager = KernelManager(kernel_name="rust")
    manager.start_kernel(stdout=sys.stderr)
    client = manager.blocking_client()
    client.start_channels()
    client.wait_for_ready(timeout=60)
    print(json.dumps({"connection": manager.get_connection_info(), "pid": manager.provisioner.pid}, default=str))
    orders = queue.Queue()
    threading.Thread(target=lambda: [*map(orders.put, sys.stdin), orders.put(None)], daemon=True).start()
    while True:
        for channel in (client.iopub_channel, client.shell_channel, client.stdin_channel, client.control_channel):
            while channel.msg_ready():
                print(json.dumps(channel.get_msg(), default=str))
        sys.stdout.flush()
        try:
            line = orders.get(timeout=0.01)
        except queue.Empty:
            continue
        if line is None:
            break
        obey(manager, client, json.loads(line))
    manager.shutdown_kernel()


main()
