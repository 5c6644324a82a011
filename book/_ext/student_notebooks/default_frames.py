"""Run as each kernel starts, so that a figure draws its default frame and no other."""


def _keep_defaults() -> None:
    from dataclasses import replace

    from lecturelib.figures import _controls, interactive

    def at_default(control: _controls.Control) -> _controls.Control:
        only = slice(control.default, control.default + 1)
        return replace(control, values=control.values[only], texts=control.texts[only], default=0)

    vars(interactive)["read_controls"] = lambda *arguments: [
        at_default(control) for control in _controls.read_controls(*arguments)
    ]


if __name__ == "__main__":
    _keep_defaults()
