-- Every undispatched event, live execution, pending effect, due tick and timer, by what it waits for. docs/incidents.md has the list.
create or replace view signalbox.open_work as
select kind, subject, waits_for, sum(count)::bigint as count, min(oldest_at) as oldest_at
from signalbox.all_work()
group by kind, subject, waits_for;
