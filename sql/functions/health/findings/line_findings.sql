-- The tasks whose line for a slot is too long, with the step at which most of the others stand. Where those sleep or wait for an
-- event, a line is what the limit is for, until there are as many in it as there are outside. So is that of a
-- rate_limit, for an hour.
create or replace function signalbox.line_findings(p_work signalbox.work_count[]) returns setof signalbox.finding
language sql stable as $$
    select 'attention', 'task_behind', line.subject, line.count, line.oldest_at,
           concat(line.subject, ' is behind', ' at its step ' || busiest.step, ': ',
                  signalbox.counted(line.count, 'execution waits', 'executions wait'), ' for a slot',
                  signalbox.backlog_in_words('execution', line.subject, line.backlog, line.oldest_at))
    from (select subject, subject_id, (sum(count) filter (where waits_for = 'slot'))::bigint as count,
                 min(oldest_at) filter (where waits_for = 'slot') as oldest_at,
                 (sum(count) filter (where signalbox.is_backlog(waits_for)))::bigint as backlog,
                 sum(count) filter (where waits_for <> 'slot') as others
          from unnest(p_work) where kind = 'execution' group by subject, subject_id
          having min(oldest_at) filter (where waits_for = 'slot') < signalbox.statement_time() - interval '30 seconds') line
    left join lateral (
        select step, waits_for in ('time', 'event') as rests from signalbox.live_executions
        where task_id = line.subject_id and waits_for <> 'slot' order by count desc, step limit 1) busiest on true
    where case when busiest.rests then line.count >= greatest(line.others, 10)
               else line.count >= 10 or line.oldest_at < signalbox.statement_time() - interval '5 minutes' end
    union all
    select 'attention', 'task_behind', subject, count, oldest_at,
           concat(subject, ' is behind: ', signalbox.counted(count, 'execution waits', 'executions wait'), ' for its rate_limit',
                  signalbox.backlog_in_words('execution', subject, count, oldest_at))
    from unnest(p_work) where kind = 'execution' and waits_for = 'rate_limit' and oldest_at < signalbox.statement_time() - interval '1 hour'
$$;
