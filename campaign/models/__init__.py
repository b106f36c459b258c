from campaign.models.accounts import User
from campaign.models.acts import Act, Overwritten
from campaign.models.campaigns import Calendar, Campaign, Member
from campaign.models.characters import Character, Stay
from campaign.models.invitations import Invitation
from campaign.models.letters import Letter
from campaign.models.map import Closure, Condition, Picture, Port, Route, Upload
from campaign.models.schedules import Schedule
from campaign.models.tokens import Token
from campaign.models.told import PurseEntry, Report

__all__ = [
    "Act",
    "Calendar",
    "Campaign",
    "Character",
    "Closure",
    "Condition",
    "Invitation",
    "Letter",
    "Member",
    "Overwritten",
    "Picture",
    "Port",
    "PurseEntry",
    "Report",
    "Route",
    "Schedule",
    "Stay",
    "Token",
    "Upload",
    "User",
]
