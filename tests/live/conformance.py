"""Samples for Jupyter's own suite of kernel tests."""

import unittest

import jupyter_kernel_test


class Backsolve(jupyter_kernel_test.KernelTests):
    kernel_name = "rust"
    language_name = "rust"
    file_extension = ".rs"
    code_hello_world = 'println!("hello, world");'
    code_stderr = 'eprintln!("a remark");'
    code_generate_error = "race(5, [0]).solve()?"
    code_execute_result = ({"code": "6 * 7", "result": "42"},)
    code_display_data = ({"code": "race(5, [1]).solve()?.ladder()?.show();", "mime": "image/png"},)
    completion_samples = ({"text": "wytho", "matches": {"wythoff"}},)
    code_inspect_sample = "race"
    complete_code_samples = ("1 + 1", "let n = 3;")
    incomplete_code_samples = ("fn f() {", "race(50,")
    invalid_code_samples = ("1)",)

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # The suite allows a reply 15 seconds, which a start on a busy machine can pass.
        cls.kc.execute("()", reply=True)
        cls().flush_channels()


unittest.main()
