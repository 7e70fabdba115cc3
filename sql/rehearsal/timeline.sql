-- All that has happened in a rehearsal, in order: the last 200 lines, and what is still open. While the clock stands still, the order
-- is that of the transactions.
select to_char(at at time zone 'UTC', 'Dy YYYY-MM-DD HH24:MI:SS  ') || line from (
    select at, -age(written) as turn, rank, seq, line from (
        select emitted_at as at, xmin as written, 5 as rank, seq,
               format('event %s %s', name, regexp_replace(payload::text, '^(.{120}).+', '\1…')) as line from signalbox.event_log
        union all
        select hit_at, xmin, 5, id, format('repeat of %s, dropped', name) from signalbox.dedupe_hit_log
        union all
        select e.emitted_at, e.xmin, 6, e.seq, format('%s: debounced', t.name)
        from signalbox.debounced_events d join signalbox.event_log e on e.id = d.event_id join signalbox.tasks t on t.id = d.task_id
        union all
        select x.created_at, x.xmin, 1, 0, format('%s: starts', t.name) from signalbox.execution_log x join signalbox.tasks t on t.id = x.task_id
        union all
        select s.finished_at, s.xmin, 3, s.seq, format('%s: %s %s%s', x.task, s.kind, s.step, case s.kind
                   when 'wait' then case when s.event_id is null then ' has timed out' else ' has its event' end
                   when 'sleep' then ' is over' when 'call' then ' is ' || (s.result ->> 'status') when 'invoke' then ' is ' || (s.result ->> 'status') end)
        from signalbox.execution_steps s join signalbox.executions x on x.id = s.execution_id
        union all
        select r.failed_at, r.xmin, 3, 9e18, format('%s: error%s: %s', x.task, ' at ' || r.step, r.error)
        from signalbox.execution_errors r join signalbox.executions x on x.id = r.execution_id
        union all
        select a.started_at, a.xmin, 2, a.token, format('%s gets %s: %s%s', f.channel, coalesce('step ' || f.step, 'route ' || f.route),
                                                        replace(a.outcome, '_', ' '), ', ' || coalesce(a.error, a.code::text))
        from signalbox.effect_attempts a join signalbox.effects f on f.id = a.effect_id
        union all
        select f.settled_at, o.xmin, 4, f.id, format('%s does not get %s: %s', f.channel, coalesce('step ' || f.step, 'route ' || f.route), f.reason)
        from signalbox.effects f join signalbox.effect_outcomes o on o.effect_id = f.id where f.status in ('discarded', 'duplicate_suppressed')
        union all
        select o.finished_at, o.xmin, 4, 0, format('%s: %s', x.task, x.state)
        from signalbox.execution_outcomes o join signalbox.executions x on x.id = o.execution_id
        union all
        select signalbox.now(), null, 7, 0, format('%s: still waits for %s%s%s', task, waits_for, ' at ' || step,
                                                   ', until ' || to_char(run_at at time zone 'UTC', 'Dy YYYY-MM-DD HH24:MI:SS'))
        from signalbox.executions where finished_at is null
        union all
        select signalbox.now(), null, 7, id, format('%s: %s is still %s', channel, coalesce('step ' || step, 'route ' || route), status)
        from signalbox.effects where status in ('pending', 'ambiguous')) happened
    order by at desc, turn desc, rank desc, seq desc limit 200) latest
order by at, turn, rank, seq
