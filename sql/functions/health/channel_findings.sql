-- What is wrong with channels. Without a worker, none is blamed for standing still.
create or replace function signalbox.channel_findings(p_has_workers boolean) returns setof signalbox.finding
language sql stable as $$
    select f.level, f.kind, c.name::text, f.count, f.since, f.message
    from (select * from signalbox.channel_verdicts where not removed offset 0) c
    cross join signalbox.counted(c.pending, 'delivery waits', 'deliveries wait') waiting
    cross join lateral (values
        (c.state = 'failing', 'failing', 'channel_failing', c.failures_in_row::bigint, c.failing_since,
         format('%s is failing: %s in a row did not deliver; the last: %s',
                c.name, signalbox.counted(c.failures_in_row, 'attempt', 'attempts'), c.last_error)),
        (c.paused and c.paused_by is null, 'failing', 'channel_paused', c.pending, c.paused_at,
         format('%s paused itself, and %s: %s', c.name, waiting, c.pause_reason)),
        (c.paused and c.paused_by is not null, 'attention', 'channel_paused', c.pending, c.paused_at,
         format('%s is paused by %s, and %s: %s', c.name, c.paused_by, waiting, c.pause_reason)),
        (c.state = 'blocked', case when c.pending > 0 then 'failing' else 'attention' end, 'channel_blocked', c.pending,
         c.oldest_pending_at, format('%s cannot send, and %s: %s', c.name, waiting, c.problem)),
        (c.state = 'stalled' and p_has_workers, 'failing', 'channel_stalled', c.pending, c.oldest_due_at,
         format('%s has stalled: %s, and no worker has tried one for a minute', c.name, waiting)),
        (c.state = 'active' and p_has_workers and c.oldest_due_at < signalbox.statement_time() - interval '5 minutes',
         'attention', 'channel_behind', c.pending, c.oldest_due_at, format('%s is behind: %s', c.name, waiting))
    ) f(applies, level, kind, count, since, message)
    where f.applies
$$;
