-- All open work that waits for a person, whatever has made it so. A channel that cannot send has a finding of its own.
create or replace function signalbox.person_findings(p_work signalbox.work_count[]) returns setof signalbox.finding
language sql stable as $$
    with held as materialized (
        select kind, subject, subject_id, sum(count)::bigint as count, min(oldest_at) as since
        from unnest(p_work) where waits_for = 'person' group by 1, 2, 3
    )
    select 'attention', 'failed_dispatches', null, sum(count)::bigint, min(since),
           format('%s could not be dispatched: %s', signalbox.counted(sum(count), 'event', 'events'),
                  (select left(min(error), 200) from signalbox.dispatch_failures where state = 'failed'))
    from held where kind = 'event' having count(*) > 0
    union all
    select 'failing', 'schedule_stuck', subject, count, since,
           format('the schedule %s was paused by %s', subject, (select paused_by from signalbox.schedule_states where name = subject))
    from held where kind = 'tick'
    union all
    select 'attention', 'held_effects', subject, count, since,
           format('%s on %s behind an earlier one that has failed or is ambiguous, until that is settled',
                  signalbox.counted(count, 'delivery', 'deliveries'), subject || case count when 1 then ' waits' else ' wait' end)
    from held where kind = 'effect' and (select waits_for <> 'person' from signalbox.channel_holds where id = subject_id)
    union all
    select 'attention', 'held_executions', subject, count, since,
           format('%s of %s cannot go on without a person: a call is undecided, something is paused, or they wait for each other',
                  signalbox.counted(count, 'execution', 'executions'), subject)
    from held where kind = 'execution'
$$;
