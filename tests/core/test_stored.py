from core.stored import StoredCache


def test_a_value_outlives_its_process_but_not_its_version(tmp_path):
    built = []

    def after_restart(versions):
        cache = StoredCache(str(tmp_path), maxsize=8)
        return cache.get_many(versions, lambda keys: {key: built.append(key) or len(built) for key in keys})

    assert after_restart({"a": 1, "b": 1}) == [1, 2]
    assert after_restart({"a": 1, "b": 2}) == [1, 3]
    assert built == ["a", "b", "b"]
