-- The steps of these executions, finished or open, that today's version of their workflow does not have. One is replaced if
-- its id stands for another kind of step now.
create or replace function signalbox.outdated_steps(p_ids uuid[])
returns table (execution_id uuid, version_id integer, step text, kind text, is_replaced boolean, is_open boolean)
language sql stable as $$
    select x.id, x.version_id, s.step, s.kind, today is not null, s.is_open
    from signalbox.execution_log x
    join signalbox.tasks t on t.id = x.task_id and t.version_id <> x.version_id
    join signalbox.workflow_versions v on v.id = t.version_id
    cross join lateral (select step, kind, false as is_open from signalbox.execution_steps where execution_id = x.id
                        union all
                        select step, kind, true from signalbox.open_steps where execution_id = x.id offset 0) s
    cross join jsonb_path_query_first(v.workflow -> 'outline', '$[*] ? (@.id == $id)',
                                      jsonb_build_object('id', split_part(s.step, '.', 1))) today
    where x.id = any (p_ids) and s.kind not in ('cancel', 'skip') and strpos(s.step, ' ') = 0
      and (today ? case s.kind when 'sleep' then 'sleep_ms' when 'wait' then 'wait_for' else s.kind end) is not true
$$;
