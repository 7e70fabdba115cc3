-- An event's latest replays.
select replay_id, replayed_at, replayed_by, report
from signalbox.replay_log
where event_id = :id::uuid
order by replayed_at desc
limit 20
