-- The samples of GET /metrics, from the rollups. They describe the whole database, whichever worker is asked.
with counters as materialized (select * from signalbox.counters),
channels as materialized (select * from signalbox.channel_status),
findings as materialized (select * from signalbox.findings()),
work as materialized (select * from signalbox.open_work),
samples (family, suffix, labels, value, position) as (
    select case metric when 'emitted' then 'events_emitted_total' else 'dedupe_hits_total' end, '',
           json_build_object('name', subject), value::numeric, 0::numeric
    from counters where metric in ('emitted', 'dedupe_hits')
    union all
    select 'failed_dispatches', '', null, count(*), 0 from signalbox.dispatch_failures where state = 'failed'
    union all
    select 'health', '', json_build_object('verdict', verdict), (verdict = coalesce((select level from findings limit 1), 'ok'))::integer, 0
    from unnest(array['ok', 'attention', 'failing']) verdict
    union all
    select 'findings', '', json_build_object('level', level, 'kind', kind, 'subject', coalesce(subject, '')), count(*), 0
    from findings group by level, kind, subject
    union all
    select m.family, '', json_build_object('source', s.name), m.value, 0
    from signalbox.sources s,
         lateral (values ('source_refusals_total', coalesce((select value from counters where metric = 'source_refusals' and subject = s.name), 0)),
                         ('quarantined', (select count(*) from signalbox.quarantined_deliveries where source = s.name))) m(family, value)
    union all
    select 'workers', '', null, count(*), 0 from signalbox.live_workers
    union all
    select 'workers_lost', '', null, count(*), 0 from signalbox.workers
    where stopped_at is null and signalbox.statement_time() - seen_at between '30 seconds' and '1 hour'
    union all
    select m.family, '', json_build_object('kind', kind, 'subject', subject, 'waits_for', waits_for), m.value, 0
    from work, lateral (values ('open_work', count),
                               ('open_work_oldest_age_seconds',
                                greatest(extract(epoch from signalbox.statement_time() - oldest_at), 0))) m(family, value)
    union all
    select 'executions_total', '', json_build_object('task', t.name, 'outcome', outcome), coalesce(n.value, 0), 0
    from signalbox.tasks t
    cross join unnest(array['started', 'completed', 'failed', 'cancelled']) outcome
    left join counters n on n.metric = 'runs.' || outcome and n.subject = t.id::text
    where not t.removed
    union all
    select 'waits', '', null, coalesce(sum(value), 0), 0 from counters where metric = 'waits'
    union all
    select m.family, '', json_build_object('queue', q.name), m.value, 0
    from signalbox.queue_status q,
         lateral (values ('queue_depth', q.depth), ('queue_paused', q.paused::integer),
                         ('queue_oldest_age_seconds',
                          greatest(extract(epoch from signalbox.statement_time() - q.oldest_at), 0))) m(family, value)
    union all
    select 'executions', '', json_build_object('task', t.name, 'state', state), coalesce(n.value, 0), 0
    from signalbox.tasks t
    cross join unnest(array['completed', 'failed', 'cancelled']) state
    left join counters n on n.metric = 'executions.' || state and n.subject = t.id::text
    where not t.removed
    union all
    select m.family, '', json_build_object('channel', c.name), m.value, 0
    from channels c,
         lateral (select signalbox.next_effect_due(c.id, '-infinity') as due_at) oldest,
         lateral (values ('channel_paused', c.paused::integer), ('channel_blocked', (c.problem is not null)::integer),
                         ('channel_mutes', (select count(*) from signalbox.live_mutes where channel_id = c.id)),
                         ('channel_oldest_due_age_seconds',
                          greatest(extract(epoch from signalbox.statement_time() - oldest.due_at), 0))) m(family, value)
    where not c.removed
    union all
    -- Every status is there from the start, so that an alert sees the step from 0 to 1.
    select s.family, '', json_build_object('channel', c.name, 'status', s.status), coalesce(n.value, 0), 0
    from channels c
    cross join (
        select 'effects', status, 'effects.' || status
        from unnest(array['pending', 'delivered', 'ambiguous', 'failed', 'discarded', 'duplicate_suppressed']) status
        union all
        select 'effects_settled_total', status, status from unnest(array['delivered', 'ambiguous', 'failed']) status
    ) s(family, status, metric)
    left join counters n on n.metric = s.metric and n.subject = c.id::text
    union all
    select 'delivery_duration_seconds', h.suffix, h.labels, h.value, h.position
    from (select c.id, c.name, b.bound, b.position,
                 sum(coalesce(n.value, 0)) over (partition by c.id order by b.position) as up_to_bound
          from channels c
          cross join unnest(array['0.01', '0.05', '0.25', '1', '5', '30', 'inf']) with ordinality b(bound, position)
          left join counters n on n.metric = 'delivery_seconds.le.' || b.bound and n.subject = c.id::text) c
    left join counters total on c.bound = 'inf' and total.metric = 'delivery_ms_sum' and total.subject = c.id::text,
    lateral (values
        ('_bucket', json_build_object('channel', c.name, 'le', replace(c.bound, 'inf', '+Inf')), up_to_bound, c.position),
        ('_sum', json_build_object('channel', c.name), coalesce(total.value, 0) / 1000.0, 8),
        ('_count', json_build_object('channel', c.name), up_to_bound, 9)) h(suffix, labels, value, position)
    where h.suffix = '_bucket' or c.bound = 'inf')
select family, suffix, labels, trim_scale(round(value, 3)) as value
from samples
order by family, labels ->> 'channel', position, labels::text
