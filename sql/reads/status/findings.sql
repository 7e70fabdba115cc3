-- What is wrong, the worst first.
select concat_ws(' ', kind, level, coalesce(subject, md5(message))) as id, level, kind, subject, count, since, message from signalbox.findings()
