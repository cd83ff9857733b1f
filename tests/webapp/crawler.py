"""Visits every link and submits every form that it can reach, and collects the failures.

It knows no page. Controls are found in the HTML, and told apart by their view and parameter names.
"""

import json
import re
from collections import deque
from copy import deepcopy
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import lxml.html
from django.apps import apps
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import Resolver404, resolve

from webapp.accounts.models import User
from webapp.jobs.models import Job

CSRF_FIELD = "csrfmiddlewaretoken"
ERROR_XPATH = (
    "//*[@aria-invalid='true' or contains(concat(' ', @class, ' '), ' error ') and text()]"
    "[not(contains(@class, 'badge') or ancestor-or-self::*[@hidden] or ancestor::template)]"
)
UNTRACKED_MODELS = {"Submission", "FailedLogin"}


def parse_page(response):
    is_html = response.get("Content-Type", "").startswith("text/html") and not response.streaming
    return lxml.html.fromstring(response.text if is_html and response.text.strip() else "<p></p>")


def get_view_name(url):
    try:
        return resolve(urlsplit(url).path).view_name
    except Resolver404:
        return url


def normalize_path(url):
    return re.sub(r"/[\da-f]*\d[\da-f]*(?=[/.]|$)", "/0", urlsplit(url).path)


def list_features(url):
    """The path of `url` without ids, and its parameters, with values only if they are keywords."""
    path = normalize_path(url)
    parameters = parse_qsl(urlsplit(url).query)
    return {path} | {
        (path, name, value if re.fullmatch(r"[a-z_-]+", value) else "")
        for name, value in parameters
    }


def list_row_keys():
    return {
        (model.__name__, pk)
        for model in apps.get_models()
        if model._meta.app_config.name.startswith("webapp.")
        and model.__name__ not in UNTRACKED_MODELS
        for pk in model._base_manager.values_list("pk", flat=True)
    }


def list_logins():
    return set(User.objects.values_list("pk", "password", "is_active", "is_superuser"))


@dataclass
class Control:
    """A form with one of its buttons, or an element that htmx posts."""

    method: str
    url: str
    fields: list
    button_values: dict
    is_htmx: bool = False

    @property
    def signature(self):
        names = frozenset(field.name for field in self.fields)
        buttons = frozenset(
            (name, re.sub(r"\d+|[^\x00-\x7f]+", "", str(value)))
            for name, value in self.button_values.items()
        )
        return self.method, normalize_path(self.url), names, buttons


def find_controls(url, page):
    def list_fields(form):
        outer = page.xpath("//*[@form=$id]", id=form.get("id", ""))
        fields = [*form.xpath(".//input | .//select | .//textarea"), *outer]
        return [
            each
            for each in fields
            if each.tag != "button" and each.name and each.get("disabled") is None
        ]

    for form in page.xpath("//form"):
        buttons = form.xpath(".//button[not(@type='button' or @type='reset' or @disabled)]")
        for button in buttons or [lxml.html.Element("button")]:
            action = button.get("formaction") or form.get("action") or form.get("hx-get") or url
            values = {button.get("name"): button.get("value", "")} if button.get("name") else {}
            yield Control(form.method, urljoin(url, action), list_fields(form), values)
    for element in page.xpath("//*[@hx-post]"):
        fields = [field for form in element.xpath("ancestor::form") for field in list_fields(form)]
        values = json.loads(element.get("hx-vals", "{}"))
        yield Control("POST", urljoin(url, element.get("hx-post")), fields, values, is_htmx=True)


class Crawler:
    """`values` has a valid value by (view, field), field name or input type; `files` likewise."""

    def __init__(self, client, run_jobs, values, files):
        self.client, self.run_jobs, self.values, self.files = client, run_jobs, values, files
        self.failures, self.visited_views = [], set()

    def crawl_pages(self, *start_urls):
        """A submission that only adds rows is kept, so that a later crawl finds more pages."""
        self._queue, self._controls, self._seen = deque(), deque(), set()
        for url in start_urls:
            self._enqueue_url(url)
        while self._queue or self._controls:
            if not self._queue:  # Links come first, since a submission may invalidate their pages.
                control = self._controls.pop()
                self._check_empty_submission(control)
                self._check_submission(control)
                continue
            url = self._queue.popleft()
            response = self.client.get(url)
            if self._check_status(f"GET {url}", response):
                self.visited_views.add(get_view_name(url))
                self._inspect_response(url, response)

    def _enqueue_url(self, url):
        is_local = url.startswith("/") and not url.startswith(("//", "/static/"))
        if is_local and self._mark_seen(list_features(url)):
            self._queue.append(url.partition("#")[0])

    def _mark_seen(self, features):
        is_new = not features <= self._seen
        self._seen |= features
        return is_new

    def _check_status(self, request_line, response):
        if response.streaming:
            b"".join(response.streaming_content)
        if response.status_code >= 400:
            error = response.exc_info and response.exc_info[1]
            self.failures.append(f"{request_line}: {response.status_code} {error!r}")
        return response.status_code < 400

    def _inspect_response(self, url, response):
        if location := response.get("Location") or response.get("HX-Redirect"):
            self._enqueue_url(urljoin(url, location))
        page = parse_page(response)
        for link in page.xpath("//a[@href]"):
            if not (link.text_content().strip() or link.xpath("@aria-label | .//@alt")):
                self.failures.append(f"{url}: the link to {link.get('href')} has no text")
        for target in page.xpath("//a/@href | //@hx-get"):
            self._enqueue_url(urljoin(url, target))
        for control in find_controls(url, page):
            if not self._mark_seen({control.signature}):
                continue
            if control.method == "POST":
                self._controls.append(control)
            else:
                for fills_optional in (False, True):
                    query = urlencode(self._fill_fields(control, fills_optional), doseq=True)
                    self._queue.append(f"{urlsplit(control.url).path}?{query}")

    def _check_empty_submission(self, control):
        """It must not crash, and the language can be changed on a page that shows its errors."""
        with transaction.atomic():
            cookies = deepcopy(self.client.cookies)
            response = self._post_fields(control, {})
            if response.status_code >= 500:
                self._check_status(f"empty POST {control.url}", response)
            for url in parse_page(response).xpath(
                "//form[@class='languages']/*[@name='next']/@value"
            ):
                self._check_status(f"GET {url}, after a change of language", self.client.get(url))
            self._roll_back(cookies)

    def _check_submission(self, control):
        """The form must accept its required fields, or all of its fields. Neither may crash."""
        refusals = []
        for fills_optional in (False, True):
            with transaction.atomic():
                cookies = deepcopy(self.client.cookies)
                keys, logins = list_row_keys(), list_logins()
                errors, url, response = self._submit_form(control, fills_optional)
                is_additive = keys <= list_row_keys() and logins == list_logins()
                is_committed = (
                    is_additive and not errors and not self._has_identity_changed(cookies)
                )
                if not is_committed:
                    self._roll_back(cookies)
            refusals.append(errors)
            if is_committed:
                self._inspect_response(url, response)
        self.visited_views.add(get_view_name(control.url))
        if all(refusals):
            self.failures.append(f"POST {control.url} {control.button_values}: {refusals}")

    def _submit_form(self, control, fills_optional):
        """Returns the error if any, and the URL and response at the end of the redirects."""
        response = self._post_fields(control, self._fill_fields(control, fills_optional))
        keys = list_row_keys()
        if not control.is_htmx:
            self._post_fields(control, self._fill_fields(control, fills_optional))
            if added := list_row_keys() - keys:
                self.failures.append(f"POST {control.url}: a second click adds {sorted(added)}")
        url = control.url
        while response.status_code in (302, 307):
            url = urljoin(url, response["Location"])
            self.visited_views.add(get_view_name(url))
            if response.status_code == 307:
                response = self._post_fields(Control("POST", url, control.fields, {}), {})
            else:
                self._check_waiting_page(url)
                self.run_jobs()
                response = self.client.get(url)
        self.run_jobs()
        invalid = parse_page(response).xpath(ERROR_XPATH)
        errors = [each.get("name") or each.text_content().strip() for each in invalid]
        errors += [job.failure for job in Job.objects.filter(state=Job.State.FAILED)]
        if response.status_code >= 500:
            self._check_status(f"POST {control.url}", response)
        if response.status_code >= 400:
            errors.append(f"{url}: {response.status_code}")
        return errors, url, response

    def _check_waiting_page(self, url):
        """Opens `url`, and what it polls, while a job has yet to start."""
        if Job.objects.filter(state=Job.State.QUEUED).exists():
            page = parse_page(self.client.get(url))
            for target in [url, *page.xpath("//@hx-get")]:
                self._check_status(f"GET {target}", self.client.get(urljoin(url, target)))
                self.visited_views.add(get_view_name(target))

    def _post_fields(self, control, data):
        tokens = {each.name: each.value for each in control.fields if each.name == CSRF_FIELD}
        headers = {"X-CSRFToken": self.client.cookies[settings.CSRF_COOKIE_NAME].value}
        if control.is_htmx:
            headers["HX-Request"] = "true"
        return self.client.post(control.url, data | tokens, headers=headers)

    def _fill_fields(self, control, fills_optional):
        data = {}
        for field in control.fields:
            is_needed = fills_optional or field.get("required") is not None
            kind = field.get("type", field.tag)
            values = data.setdefault(field.name, [])
            if kind in ("checkbox", "radio"):
                if field.checked or (is_needed and not values):
                    values.append(field.get("value", "on"))
            elif field.tag == "select":
                selected = list(field.value) if field.multiple else [field.value or ""]
                options = [option for option in field.value_options if option]
                values += options[:1] if is_needed and not any(selected) else selected
            elif kind == "file":
                if is_needed and not values:
                    values.append(SimpleUploadedFile(*self._choose_file(control, field)))
            elif (field.value or "").strip() or not is_needed or kind == "hidden":
                values.append((field.value or "").strip())
            else:
                keys = (get_view_name(control.url), field.name), field.name, kind, "text"
                values.append(next(self.values[key] for key in keys if key in self.values))
        return {name: values for name, values in data.items() if values} | control.button_values

    def _choose_file(self, control, field):
        keys = (field.get("accept"), field.name, get_view_name(control.url), "default")
        return next(self.files[key] for key in keys if key in self.files)

    def _has_identity_changed(self, cookies):
        """Whether the client has logged out or changed its language."""
        names = settings.SESSION_COOKIE_NAME, settings.LANGUAGE_COOKIE_NAME
        before, after = (
            [getattr(jar.get(name), "value", None) for name in names]
            for jar in (cookies, self.client.cookies)
        )
        return before != after

    def _roll_back(self, cookies):
        transaction.set_rollback(True)
        self.client.cookies = cookies
