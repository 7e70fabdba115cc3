-- What awaits a person, for each channel, task and source. An ambiguous effect does so whether it is acknowledged or not,
-- but not while `verify` is still asking about it.
create or replace function signalbox.problem_findings() returns setof signalbox.finding
language sql stable as $$
    with subjects as materialized (
        select kind, subject, sum(count)::bigint as count, min(first_at) as since, max(last_at) as until, count(*) > 1 as is_mixed,
               case count(*) when 1 then min(cause)
                    else format('%s of them: %s (and %s)', max(count), (array_agg(cause order by count desc))[1],
                                signalbox.counted(count(*) - 1, 'more cause', 'more causes')) end as causes
        from signalbox.problems where acknowledged_at is null or kind = 'ambiguous' group by kind, subject
    )
    select 'attention',
           case kind when 'failed' then 'failed_effects' when 'execution' then 'failed_executions' when 'refused' then 'refused_deliveries'
                     when 'mistyped' then 'mistyped_events' else kind end,
           subject, n, since,
           case kind when 'ambiguous' then format('%s on %s a decision', signalbox.counted(n, 'delivery', 'deliveries'),
                                                  subject || case n when 1 then ' needs' else ' need' end)
                     when 'failed' then format('%s to %s failed', signalbox.counted(n, 'delivery', 'deliveries'), subject)
                     when 'quarantine' then format('%s from %s in quarantine', signalbox.counted(n, 'delivery', 'deliveries'), subject)
                     when 'refused' then format('%s refused from %s between %s and %s', signalbox.counted(n, 'delivery was', 'deliveries were'), subject,
                                                to_char(since at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS'),
                                                to_char(until at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS "UTC"'))
                     when 'mistyped' then format('%s named %s may have missed a filter', signalbox.counted(n, 'event', 'events'), subject)
                     else format('%s of %s failed', signalbox.counted(n, 'execution', 'executions'), subject) end || case when is_mixed then '; ' else ': ' end || causes
    from subjects s, lateral (select s.count - (
        select count(*) from signalbox.channel_verifications v join signalbox.open_failures f on f.subject_id = v.id
        where s.kind = 'ambiguous' and v.name = s.subject and v.broken is null and not f.absent
          and f.ask_from > signalbox.statement_time() - v.ask_for and f.at > signalbox.statement_time() - v.ask_for) as n offset 0) undecided
    where n > 0
    union all
    select 'attention', 'verify_broken', v.name, s.count, v.broken_since,
           format('the verify of %s is broken and decides nothing: %s', v.name, v.broken)
    from signalbox.channel_verifications v join subjects s on s.kind = 'ambiguous' and s.subject = v.name
    where v.broken is not null
$$;
