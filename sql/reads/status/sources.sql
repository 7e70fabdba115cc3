-- Sources, with what has been turned away at each.
select s.name, s.kind, (select count(*) from signalbox.quarantined_deliveries where source = s.name) as quarantined,
       coalesce((select value from signalbox.counters where metric = 'source_refusals' and subject = s.name), 0) as refused,
       greatest((select changed_at from signalbox.counter_totals where metric = 'source_refusals' and subject = s.name),
                (select max(at) from signalbox.counter_deltas where metric = 'source_refusals' and subject = s.name)) as last_refused_at
from signalbox.sources s
order by s.name
