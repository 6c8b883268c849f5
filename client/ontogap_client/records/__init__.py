"""The results that the engine, the command line, the server and the client share.

They are plain dataclasses, defined here because the client may import nothing but requests and the
standard library. `dataclasses.asdict` gives each one's JSON form.
"""
