from django.contrib.auth.views import LogoutView
from django.urls import include, path

from codearena_dmoj.admin.site import site
from codearena_dmoj.api.urls import unknown_route
from codearena_dmoj.pages import error_pages, sign_in, submit

urlpatterns = [
    path("api/", include("codearena_dmoj.api.urls")),
    path("admin/", site.urls),
    path("sign-in/", sign_in.SignInPage.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", sign_in.account_page, name="account"),
    path("account/password/", sign_in.password_page, name="password_change"),  # a site's name for it too
    path("submit/<slug:code>/", submit.submit_page, name="submit"),
    path("verdict/<int:number>/", submit.verdict_card, name="verdict"),
    path("", include("codearena_dmoj.pages.urls")),
    unknown_route,
]

handler400 = error_pages.bad_request
handler404 = error_pages.not_found
