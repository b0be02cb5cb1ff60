"""Free memory under Linux's control groups."""

import pytest

from pcg._base.memory import _free_in_cgroups

VERSIONS = {
    "0::": ("sys/fs/cgroup", "memory.max", "memory.current", "{}"),
    "4:memory:": (
        "sys/fs/cgroup/memory",
        "memory.limit_in_bytes",
        "memory.usage_in_bytes",
        "total_{}",
    ),
}


@pytest.mark.parametrize("line", VERSIONS)
def test_each_limit_above_the_process_counts_less_what_is_in_use(tmp_path, line):
    mount, limit_file, usage_file, name = VERSIONS[line]
    (tmp_path / "proc/self").mkdir(parents=True)
    (tmp_path / "proc/self/cgroup").write_text(f"3:cpu:/other\n{line}/user/job/hidden\n")
    for group, limit, used in [("", "max", 0), ("user", 1000, 900), ("user/job", 5000, 300)]:
        (folder := tmp_path / mount / group).mkdir(parents=True)
        (folder / limit_file).write_text(f"{limit}\n")
        (folder / usage_file).write_text(f"{used}\n")
        cached = f"anon 7\n{name.format('inactive_file')} 40\n{name.format('active_file')} 10\n"
        (folder / "memory.stat").write_text(cached)
    assert list(_free_in_cgroups(tmp_path)) == [4750, 150]


def test_a_system_without_them_has_no_limit(tmp_path):
    assert not list(_free_in_cgroups(tmp_path))
