"""What the review page and the reader send."""

ACCEPTED, HIDDEN, REJECTED = ["known", ""], ["hidden", ""], ["forbidden", ""]


def id_of(run, word):
    return run.result.dictionary.filter(word=word)["id"].item()


def send(client, run, what, edits, retry=False):
    body = {"edits": edits, "retry": retry}
    return client.post(f"/review/{run.pk}/{what}/", body, content_type="application/json")


def decide(client, run, word, now, was=None, retry=False):
    return send(client, run, "decide", [[id_of(run, word), was, now]], retry).json()
