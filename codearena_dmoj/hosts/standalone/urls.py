from django.contrib.auth.views import LogoutView
from django.urls import include, path

from codearena_dmoj.admin.site import site
from codearena_dmoj.api.urls import unknown_route
from codearena_dmoj.pages import failing, signing_in, submitting

urlpatterns = [
    path("api/", include("codearena_dmoj.api.urls")),
    path("admin/", site.urls),
    path("sign-in/", signing_in.SignInPage.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", signing_in.account_page, name="account"),
    path("account/password/", signing_in.password_page, name="password_change"),  # a site's name for it too
    path("submit/<slug:code>/", submitting.submit_page, name="submit"),
    path("verdict/<int:number>/", submitting.verdict_card, name="verdict"),
    path("", include("codearena_dmoj.pages.urls")),
    unknown_route,
]

handler400 = failing.bad_request
handler404 = failing.not_found
