# Removes or locks out accounts.
names: deluser groupdel delgroup passwd chpasswd
effects: disrupts-system
