"""A network's file, opened in ONNX Runtime."""

from pathlib import Path

import onnxruntime

from castlist.models.manifest import unloadable


def open_session(path: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # all that can be done if it was imported first; see telemetry.py
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # A passage to each core is faster than all cores on each passage.
    try:
        return onnxruntime.InferenceSession(str(path), options)
    except Exception as error:  # It raises bare exceptions for a damaged file.
        raise unloadable(path.parent) from error
