"""A client of a running site for what a token may not do."""

from tests.running_site import Api


def signed_in(site, user):
    client = Api(site, "")
    del client.headers["Authorization"]
    client.headers["Origin"] = site.url
    client.get("sign-in/")
    client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
    client.create("session/", username=user, password=site.passwords[user])
    client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
    return client
