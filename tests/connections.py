"""Records where a program and all that it starts try to connect or send, at the level of system calls.

So native code is seen too, and a name's look-up shows as the question sent to a resolver. Nothing is blocked.
"""

import re
import shutil
from pathlib import Path

# The libraries that would send usage data keep quiet if they see one of these, and the site must not depend on that.
SILENCERS = ("CI", "GITHUB_", "JENKINS_", "TF_BUILD", "PYTEST_", "YOLO_", "ULTRALYTICS_", "OPENVINO_", "XDG_")
INTERNET = re.compile(r'sin6?_port=htons\((\d+)\), [^"]*"([^"]+)"')
UNIX = re.compile(r'sun_path="([^"]+)"')


class Recorder:
    available = shutil.which("strace") is not None

    def __init__(self, folder):
        self.home, self.traces = Path(folder, "home"), Path(folder, "traces")
        self.home.mkdir(parents=True)
        self.traces.mkdir()

    def command(self, *program):
        """With -DD, the program keeps its process id and its signals, and strace stays out of its process group."""
        options = "-DD -ff -A --seccomp-bpf -qq -s 0 -e signal=none -e trace=connect,sendto,sendmsg,sendmmsg,execve"
        return ("strace", *options.split(), "-o", str(self.traces / "of"), *program)

    def environment(self, inherited):
        """As on a new machine, where no library has been told that it may not send anything."""
        kept = {name: value for name, value in inherited.items() if not name.startswith(SILENCERS)}
        return kept | {"HOME": str(self.home)}

    def destinations(self):
        """Every (address, port) that was tried, and every Unix socket that exists, such as a resolver's."""
        calls = self._calls()
        sockets = {path for path in UNIX.findall(calls) if Path(path).exists()}
        return {(address, int(port)) for port, address in INTERNET.findall(calls)} | sockets

    def programs_started(self):
        return self._calls().count("execve(")

    def _calls(self):
        return "".join(path.read_text() for path in self.traces.iterdir())
