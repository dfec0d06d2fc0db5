"""Reports, sanctions and the audit trail, and the admin that moderators work in."""
