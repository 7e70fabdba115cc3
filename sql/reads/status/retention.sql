-- How long events and their keys are kept: for each name that differs, and without a name for all others.
select d.name, signalbox.milliseconds(coalesce(d.retention, c.retention)) as retention,
       signalbox.milliseconds(signalbox.dedupe_window(d.name)) as dedupe_window
from signalbox.event_definitions d, signalbox.catalog c
where d.retention is not null or d.dedupe_window is not null
union all
select null, signalbox.milliseconds(retention), signalbox.milliseconds(signalbox.dedupe_window('')) from signalbox.catalog
order by name
