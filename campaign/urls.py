from django.urls import path

from campaign.views import accounts, joining, mail, people, pictures, told

urlpatterns = [
    path("", accounts.home, name="home"),
    path("account/", accounts.account, name="account"),
    path("account/mail/<id:member_id>/", accounts.choose_mail, name="choose_mail"),
    path("host/", accounts.host, name="host"),
    path("host/<id:user_id>/", accounts.allow_founding, name="allow_founding"),
    path("sign-in/<id:user_id>/<slug:token>/", accounts.sign_in, name="sign_in"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("characters/<id:character_id>/ledger/", told.ledger, name="ledger"),
    path("characters/<id:character_id>/reports/", told.report_list, name="reports"),
    path("characters/<id:character_id>/reports/read/", told.mark_read, name="mark_read"),
    path("maps/<id:campaign_id>/", pictures.picture, name="picture"),
    path("reports/<id:report_id>/", told.report, name="report"),
    path("gm/<id:campaign_id>/people/", people.people, name="people"),
    path("gm/<id:campaign_id>/people/new/", people.add_character, name="add_character"),
    path("gm/<id:campaign_id>/mail/", mail.outbox, name="outbox"),
    path("gm/<id:campaign_id>/mail/retry/", mail.retry, name="retry_mail"),
    path("gm/characters/<id:character_id>/money/", people.grant, name="grant"),
    path("gm/invitations/<id:invitation_id>/revoke/", people.revoke_invitation, name="revoke"),
    path("gm/letters/<id:letter_id>/", mail.letter, name="letter"),
    path("gm/letters/<id:letter_id>/html/", mail.letter_html, name="letter_html"),
    path("gm/members/<id:member_id>/", people.change_member, name="change_member"),
]
