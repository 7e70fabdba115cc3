-- A made-up week before the demo's first start, so that its charts and its timeline have a past. It writes only rollups:
-- there are no events behind them.
create temporary table past on commit drop as
select seconds, bucket, seconds * 2.6 * (1 + 0.55 * sin((date_part('epoch', bucket) / 86400 - 0.3) * 2 * pi()))
                        * (0.9 + 0.2 * random()) as orders,
       -- The carrier had a slow afternoon.
       bucket between now() - interval '76 hours' and now() - interval '73 hours' as is_slow
from (values (300, interval '47 hours'), (3600, '8 days')) widths(seconds, reach),
     generate_series(signalbox.bucket_of(now() - reach, seconds), now() - make_interval(secs => seconds), make_interval(secs => seconds)) bucket;

insert into signalbox.counter_history
select seconds, bucket, metric, value
from past, lateral (values ('emitted', orders * 2.9), ('dedupe_hits', orders * 0.14), ('delivered', orders * 4.8),
                           ('backlog', case when is_slow then 900 * (1 + random()) else 6 * random() end),
                           ('lag_ms', case when is_slow then 400000 * (1 + random()) else 200 * random() end)) m(metric, value)
on conflict do nothing;

insert into signalbox.channel_history
select c.id, seconds, bucket, metric, value
from past, signalbox.channels c, lateral (select case when is_slow and c.name = 'carrier' then 7000 else 4 + 3 * random() end as ms) took,
     lateral (values ('delivered.200', orders), ('ms', orders * ms), ('slowest', ms * (2 + random()))) m(metric, value)
where c.kind = 'webhook'
on conflict do nothing;

insert into signalbox.task_history
select bucket, orders * share * case when is_slow and name = 'fulfil' and metric = 'completed' then 0.8 else 1 end, t.id, seconds, metric
from past, unnest('{started,completed}'::text[]) metric, signalbox.tasks t
join (values ('chase-payment', 1), ('fulfil', 0.93), ('pack-parcel', 1.86), ('handle-refund', 0.02)) shares(name, share) using (name)
on conflict do nothing;

insert into signalbox.backlog_history
select bucket, 900 * (1 + random()), 400000 * (1 + random()), seconds, 'execution', 'fulfil' from past where is_slow
on conflict do nothing;

insert into signalbox.step_history
select signalbox.bucket_of(bucket, width), sum(finished), sum(finished * ms), 0, t.id, width, ceil(ln(ms + 1) / ln(1.1)), step
from past, unnest('{3600,86400}'::integer[]) width, signalbox.tasks t
join (values ('chase-payment', 'payment', 1, 3200), ('chase-payment', 'remind', 0.07, 0), ('chase-payment', 'release', 0.93, 0),
             ('fulfil', 'fraud', 0.93, 22), ('fulfil', 'review', 0.05, 4000), ('fulfil', 'pack', 1.86, 135), ('fulfil', 'ship', 0.93, 24),
             ('pack-parcel', 'weigh', 1.86, 100), ('handle-refund', 'cool-off', 0.02, 1000), ('handle-refund', 'tell-ops', 0.02, 0))
     steps(name, step, share, usual_ms) using (name),
     (values (0.3, 0.7), (0.5, 1), (0.2, 1.8)) spread(part, factor),
     lateral (select round(orders * share * part) as finished,
                     case when is_slow and step = 'ship' then 7000 else usual_ms end
                     * case when step in ('review', 'weigh', 'cool-off') then 1 else factor end as ms) counted
where seconds = 3600
group by 1, 5, 6, 7, 8
on conflict do nothing;

insert into signalbox.finding_log (began_at, ended_at, level, kind, subject, message)
values (now() - interval '76 hours', now() - interval '72 hours 40 minutes', 'attention', 'task_behind', 'fulfil',
        'fulfil is behind at its step ship: 1,790 executions wait for a slot, the oldest for 13 min, and the line stays about the same'),
       (now() - interval '9 hours', now() - interval '8 hours 54 minutes', 'failing', 'channel_paused', 'warehouse-hook',
        'warehouse-hook paused itself, and 870 deliveries wait: 5 attempts in a row did not deliver; the last: the connection was refused');
