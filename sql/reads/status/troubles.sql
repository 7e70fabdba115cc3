-- What stands still or is broken, and why.
select message from signalbox.troubles order by kind, message limit 50
