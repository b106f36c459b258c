from django.urls import path

from campaign.views import accounts, joining, mail, people, ports, told

urlpatterns = [
    path("", accounts.home, name="home"),
    path("account/", accounts.account, name="account"),
    path("account/mail/<int:member_id>/", accounts.choose_mail, name="choose_mail"),
    path("host/", accounts.host, name="host"),
    path("host/<int:user_id>/", accounts.allow_founding, name="allow_founding"),
    path("sign-in/<int:user_id>/<slug:token>/", accounts.sign_in, name="sign_in"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("characters/<int:character_id>/ledger/", told.ledger, name="ledger"),
    path("characters/<int:character_id>/reports/", told.report_list, name="reports"),
    path("reports/<int:report_id>/", told.report, name="report"),
    path("gm/<int:campaign_id>/people/", people.people, name="people"),
    path("gm/<int:campaign_id>/people/new/", people.add_character, name="add_character"),
    path("gm/<int:campaign_id>/closures/", ports.closures, name="closures"),
    path("gm/<int:campaign_id>/mail/", mail.outbox, name="outbox"),
    path("gm/<int:campaign_id>/mail/retry/", mail.retry, name="retry_mail"),
    path("gm/characters/<int:character_id>/", people.change_character, name="change_character"),
    path("gm/characters/<int:character_id>/money/", people.grant, name="grant"),
    path("gm/closures/<int:closure_id>/lift/", ports.lift_closure, name="lift_closure"),
    path("gm/invitations/<int:invitation_id>/revoke/", people.revoke_invitation, name="revoke"),
    path("gm/letters/<int:letter_id>/", mail.letter, name="letter"),
    path("gm/letters/<int:letter_id>/html/", mail.letter_html, name="letter_html"),
    path("gm/members/<int:member_id>/", people.change_member, name="change_member"),
]
