-- What each queue's last finished run left in place past its retention, by the reason.
select h.key as name, sum(h.value::bigint)::bigint as count
from signalbox.queues q
cross join lateral (select held from signalbox.maintenance_runs where queue = q.name and phase = 'finished' order by id desc limit 1) r
cross join jsonb_each(r.held) h
group by 1
order by 2 desc, 1
