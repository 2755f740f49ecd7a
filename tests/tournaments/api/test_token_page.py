import re

from django.urls import reverse

from tournaments.api.tokens import tokens_of


def test_reloading_the_page_after_making_a_token_makes_no_second(client, club, organiser):
    client.force_login(organiser)
    page = reverse("api:tokens", args=[club.slug])

    def filled_in():
        [csrf, *_others] = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(page).text)
        return {"csrfmiddlewaretoken": csrf, "name": "网站"}

    form = filled_in()
    assert 'id="secret"' in client.post(page, form).text
    assert 'id="secret"' not in client.post(page, form, follow=True).text
    assert len(tokens_of(club)) == 1
    client.post(page, filled_in())
    assert len(tokens_of(club)) == 2
