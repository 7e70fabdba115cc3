-- What happened from :since to before :until, the latest :limit entries. A finding that no worker has logged yet is among them.
with findings as materialized (
    select * from signalbox.findings()
), episodes as materialized (
    select id::text, began_at, ended_at, level, kind, subject, message from signalbox.finding_log
    where ended_at is null or ended_at >= :since::timestamptz
    union all
    select concat_ws(' ', kind, subject), min(least(since, signalbox.statement_time())), null, max(level), kind, subject, min(message)
    from findings f
    where not exists (select from signalbox.finding_log where ended_at is null and kind = f.kind and subject is not distinct from f.subject)
    group by kind, subject
), actions as (
    -- The batches of one bulk action are one entry.
    select min(id) as id, min(at) as at, action, note, signalbox.who_acted(a) as who, min(subject) as subject,
           (array_agg(detail - '{effect_keys,evidence,events,executions}'::text[] order by id))[1] as detail,
           sum(signalbox.audited_count(detail))::bigint as count
    from signalbox.audit_log a where at >= :since and at < coalesce(:until::timestamptz, 'infinity')
    group by action, note, who, detail -> 'as', detail -> 'channels', detail -> 'names', date_trunc('minute', at),
             case when coalesce(detail -> 'effect_keys', detail -> 'executions') is null then id end
), entries(id, at, kind, level, who, what, note, finding, subject, audit_id) as (
    select 'began ' || id, began_at, case when is_open then 'open' else 'began' end, level, null::text, message, null::text,
           case when kind <> 'worker_silent' then kind end, subject, null::bigint
    from episodes e, lateral (select ended_at is null and exists (
             select from findings f where f.kind = e.kind and f.subject is not distinct from e.subject) as is_open) present
    where began_at >= :since or is_open
    union all
    select 'ended ' || id, ended_at, 'ended', null, null, format('after %s: %s', signalbox.span_in_words(ended_at - began_at), message),
           null, case when kind <> 'worker_silent' then kind end, subject, null
    from episodes where ended_at is not null
    union all
    select concat_ws(' ', happened.what, id), happened.at, 'worker', happened.level, null,
           format('the worker %s %s', id, happened.what), null, null, null, null
    from signalbox.workers, lateral (values
        (started_at, null, concat('started', ', with version ' || version)),
        (stopped_at, null, 'stopped'),
        (case when stopped_at is null then seen_at + interval '12 seconds' end, 'attention', 'is late'),
        (case when stopped_at is null then seen_at + interval '30 seconds' end, 'failing', 'is lost')) happened(at, level, what)
    where happened.at between :since and signalbox.statement_time()
    union all
    select concat_ws(' ', bucket, channel_id, cause, status), first_at, 'engine', null, null,
           format(case status when 'discarded' then 'discarded %s on %s, as %s' else 'made %s on %s ambiguous, as %s' end,
                  signalbox.counted(count, 'delivery', 'deliveries'), (select name from signalbox.channels where id = channel_id),
                  case cause when 'lease' then 'a worker was lost while sending' when 'expiry' then 'the time to send had run out'
                             when 'forgotten' then 'the receiver may no longer drop a repeat' when 'mute' then 'it was muted'
                             else 'the execution was cancelled' end), null, null, null, null
    from signalbox.unattended_moves where bucket > :since - interval '5 minutes' and first_at >= :since
    union all
    select 'maintenance ' || id, finished_at, 'engine', null, null, format('maintenance of the queue %s removed %s', queue, counts),
           null, null, null, null
    from signalbox.maintenance_runs,
         lateral (select string_agg(value || ' ' || replace(key, '_', ' '), ', ' order by key) as counts
                  from jsonb_each_text(removed) where value <> '0') listed
    where finished_at >= :since and counts is not null
    union all
    select 'audit ' || id, at,
           case when action = 'apply definitions' then 'apply' when action in ('verify', 'receipt', 'confirm failover') then 'engine'
                else 'action' end,
           null, case when action not in ('verify', 'receipt', 'confirm failover') then who end,
           signalbox.action_in_words(action, subject, detail, count), note, null, null, id
    from actions
)
select * from entries where at < coalesce(:until, 'infinity')
order by at desc, audit_id desc, kind in ('began', 'open'), id desc
limit :limit::integer
