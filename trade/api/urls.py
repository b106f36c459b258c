from django.contrib.auth.decorators import login_not_required

from trade.api import routes

urlpatterns, _, app_name = routes.api.urls
for pattern in urlpatterns:
    assert pattern.callback is not None
    login_not_required(pattern.callback)  # a token is asked for instead
