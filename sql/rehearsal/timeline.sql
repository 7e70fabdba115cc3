-- All that has happened in a rehearsal, in order: the last 200 lines, and what is still open.
select to_char(at at time zone 'UTC', 'Dy YYYY-MM-DD HH24:MI:SS  ') || line from (
    select * from (
        select emitted_at as at, 1 as rank, seq, format('event %s %s', name, left(payload::text, 120)) as line from signalbox.event_log
        union all
        select hit_at, 1, id, format('repeat of %s, dropped', name) from signalbox.dedupe_hit_log
        union all
        select e.emitted_at, 2, e.seq, format('%s: debounced', t.name)
        from signalbox.debounced_events d join signalbox.event_log e on e.id = d.event_id join signalbox.tasks t on t.id = d.task_id
        union all
        select created_at, 2, 0, format('%s: starts', task) from signalbox.executions
        union all
        select s.finished_at, 4, s.seq, format('%s: %s %s%s', x.task, s.kind, s.step, case s.kind
                   when 'wait' then case when s.event_id is null then ' has timed out' else ' has its event' end
                   when 'sleep' then ' is over' when 'call' then ' is ' || (s.result ->> 'status') when 'invoke' then ' is ' || (s.result ->> 'status') end)
        from signalbox.execution_steps s join signalbox.executions x on x.id = s.execution_id
        union all
        select r.failed_at, 4, 9e18, format('%s: error%s: %s', x.task, ' at ' || r.step, r.error)
        from signalbox.execution_errors r join signalbox.executions x on x.id = r.execution_id
        union all
        select a.started_at, 3, a.token, format('%s gets %s: %s%s', f.channel, coalesce('step ' || f.step, 'route ' || f.route),
                                                replace(a.outcome, '_', ' '), ', ' || coalesce(a.error, a.code::text))
        from signalbox.effect_attempts a join signalbox.effects f on f.id = a.effect_id
        union all
        select settled_at, 3, id, format('%s does not get %s: %s', channel, coalesce('step ' || step, 'route ' || route), reason)
        from signalbox.effects where status in ('discarded', 'duplicate_suppressed')
        union all
        select finished_at, 5, 0, format('%s: %s', task, state) from signalbox.executions where finished_at is not null
        union all
        select signalbox.now(), 6, 0, format('%s: still waits for %s%s%s', task, waits_for, ' at ' || step,
                                             ', until ' || to_char(run_at at time zone 'UTC', 'Dy YYYY-MM-DD HH24:MI:SS'))
        from signalbox.executions where finished_at is null
        union all
        select signalbox.now(), 6, id, format('%s: %s is still %s', channel, coalesce('step ' || step, 'route ' || route), status)
        from signalbox.effects where status in ('pending', 'ambiguous')) happened
    order by at desc, rank desc, seq desc limit 200) latest
order by at, rank, seq
