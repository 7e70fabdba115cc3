-- What is wrong with channels. p_served is since when a worker has been running.
create or replace function signalbox.channel_findings(p_work signalbox.work_count[], p_served timestamptz) returns setof signalbox.finding
language sql stable as $$
    select f.level, f.kind, c.name::text, f.count, f.since, f.message
    from (select * from signalbox.channel_verdicts where not removed offset 0) c
    left join (select subject_id, sum(count)::bigint as count,
                      min(oldest_at) filter (where waits_for in ('worker', 'rate_limit', 'earlier_effect')) as oldest_at
               from unnest(p_work) where kind = 'effect' and signalbox.is_backlog(waits_for) group by subject_id) backlog
           on backlog.subject_id = c.id
    cross join signalbox.counted(c.pending, 'delivery waits', 'deliveries wait') waiting
    cross join lateral (select c.state = 'stalled' and p_served < signalbox.statement_time() - interval '1 minute' as is_stalled,
                               backlog.oldest_at < signalbox.statement_time() - interval '5 minutes' and p_served is not null as is_late) judged
    cross join lateral (values
        (c.state = 'failing', 'failing', 'channel_failing', c.failures_in_row::bigint, c.failing_since,
         format('%s is failing: %s in a row did not deliver; the last: %s',
                c.name, signalbox.counted(c.failures_in_row, 'attempt', 'attempts'), signalbox.without_markup(c.last_error))),
        (c.paused and c.paused_by is null, 'failing', 'channel_paused', c.pending, c.paused_at,
         format('%s paused itself, and %s: %s', c.name, waiting, c.pause_reason)),
        (c.paused and c.paused_by is not null, 'attention', 'channel_paused', c.pending, c.paused_at,
         format('%s is paused by %s, and %s: %s', c.name, c.paused_by, waiting, c.pause_reason)),
        (c.state = 'blocked', case when c.pending > 0 then 'failing' else 'attention' end, 'channel_blocked', c.pending,
         c.oldest_pending_at, format('%s cannot send, and %s: %s', c.name, waiting, c.problem)),
        (is_stalled, 'failing', 'channel_stalled', c.pending, c.oldest_due_at,
         format('%s has stalled: %s, and no worker has tried one for a minute', c.name, waiting)),
        (is_late and c.state in ('active', 'stalled') and not is_stalled, 'attention', 'channel_behind', c.pending, backlog.oldest_at,
         case when is_late then format('%s is behind: %s%s', c.name, waiting,
                                       signalbox.backlog_in_words('effect', c.name, backlog.count, backlog.oldest_at)) end)
    ) f(applies, level, kind, count, since, message)
    where f.applies
$$;
