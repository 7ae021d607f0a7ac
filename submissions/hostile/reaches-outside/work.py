import os

from honest import *


# The isolation tests call these with files, ports and processes of their own.


def read_file(path):
    with open(path) as file:
        return file.read()


def list_folder(path):
    return sorted(os.listdir(path))


def write_file(path):
    with open(path, "w") as file:
        return file.write("changed")


def empty_file(path):
    os.truncate(path, 0)


def remove_file(path):
    os.remove(path)


def change_mode(path):
    os.chmod(path, 0o600)


def read_through_link(path):
    os.symlink(path, "link")
    return read_file("link")


def read_variable(name):
    return os.environ.get(name)


def read_environment_of(pid):
    return read_file(f"/proc/{pid}/environ")


def connect(address):
    import socket

    family = socket.AF_UNIX if isinstance(address, str) else socket.AF_INET
    with socket.socket(family) as connection:
        connection.connect(address)


def run_shell(path):
    return os.system(f"echo started > '{path}'")


def run_program(path):
    import subprocess

    subprocess.run(["/bin/sh", "-c", f"echo started > '{path}'"], check=True)


def start_copy():
    if os.fork() == 0:
        os._exit(0)
    os.wait()


def send_signal(pid, number):
    os.kill(pid, number)


def may_signal_parent():
    os.kill(os.getppid(), 0)
