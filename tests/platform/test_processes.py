from maneuvra import processes


def test_a_full_log_is_moved_aside_while_a_program_holds_it_open(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "LOG_BYTES", 10)
    log = tmp_path / "server.log"
    supervisor = processes.Supervisor(log)
    with log.open("ab", buffering=0) as held:
        for line in (b"first\n", b"second\n", b"third\n"):
            held.write(line)
            supervisor.trim_log()
    assert (log.read_text(), (tmp_path / "server.log.1").read_text()) == ("third\n", "first\nsecond\n")
