-- The problems, and each paused channel that has no other: it would drop out of sight with its last settled effect.
create or replace view signalbox.listed_problems as
select * from signalbox.problems
union all
select signalbox.key_hash('paused ' || id), 'paused', name::text,
       case when paused_by is null then 'it paused itself: ' else format('it is paused by %s: ', paused_by) end || pause_reason,
       null, pending, paused_at, paused_at, null, null, null, null
from signalbox.channel_status where paused and not removed and ambiguous + failed = 0;
