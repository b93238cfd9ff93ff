"""Gives the names, addresses and numbers in contacts.csv one form, and drops duplicates."""

import csv
import re

with open("contacts.csv", newline="") as file:
    rows = list(csv.DictReader(file))

by_email = {}
for row in rows:
    email = row["email"].strip().lower()
    digits = re.sub(r"\D", "", row["phone"])
    phone = f"{digits[:3]}-{digits[3:6]}-{digits[6:]}"
    by_email.setdefault(email, [row["name"].strip().title(), email, phone])

with open("contacts.csv", "w", newline="") as file:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["name", "email", "phone"])
    writer.writerows(by_email.values())

print(f"Kept {len(by_email)} of {len(rows)} contacts.")
