-- What is wrong, the worst first.
select concat_ws(' ', kind, level, coalesce(subject, case when count is null then regexp_replace(message, '\d+', '', 'g') end)) as id,
       level, kind, subject, count, since, message
from signalbox.findings()
