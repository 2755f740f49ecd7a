import logging

from config.celery import app
from config.logs import RedactingFormatter


def test_a_crash_logs_no_token_card_or_secret(client, db, monkeypatch, caplog):
    def crash(*args, **kwargs):
        raise RuntimeError(*["S3", "HR"], "ab" * 32)

    monkeypatch.setattr("django.template.loader_tags.IncludeNode.render", crash)
    client.raise_request_exception = False
    with caplog.at_level(logging.ERROR):
        assert client.get("/go/my-personal-token/").status_code == 500
    text = RedactingFormatter().format(caplog.records[-1])
    assert "Internal Server Error: /go/<str:token>/" in text
    assert "RuntimeError: ('…', '…', '…')" in text


def test_a_celery_worker_keeps_the_discreet_log(monkeypatch):
    root = logging.getLogger()
    monkeypatch.setattr(root, "handlers", list(root.handlers))
    monkeypatch.setattr(type(app.log), "_setup", False)
    app.log.setup_logging_subsystem(loglevel=logging.WARNING)
    assert any(isinstance(handler.formatter, RedactingFormatter) for handler in root.handlers)
