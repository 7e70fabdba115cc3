-- Each kind of thing that events are about, and whether any event is about the one called :value.
select kind, :value::text <> '' and exists (select from signalbox.events_about(kind, :value, 1)) as is_found
from (select distinct kind from signalbox.subject_paths) kinds order by kind
