-- From which position on events may still be taken by a wait: {"event name": {seq, task}}, with "" for every name.
-- A workflow's waits are known, and so are those of the children that it has yet to invoke.
-- A C++ task's are not, unless it lists them.
create or replace function signalbox.wanted_events() returns jsonb
language sql stable as $$
    with recursive steps as materialized (
        select v.task_id, v.id as version_id, s.n, s.step ->> 'id' as step, s.step ? 'in_loop' as in_loop,
               (select id from signalbox.tasks where s.step ->> 'invoke' = any (former_names || name::text)) as child_id,
               case when s.step -> 'only_later' is distinct from 'true' then s.step ->> 'wait_for' end as name
        from signalbox.workflow_versions v, jsonb_array_elements(v.workflow -> 'outline') with ordinality s(step, n)
    ), own_looks as materialized (
        select task_id, version_id, case when not in_loop then n end as n, step, name from steps where name is not null
        union all
        select id, null, null, null, unnest(coalesce(waits_for, '{""}')) from signalbox.tasks where origin = 'code'
    ), descendants as (
        select task_id, version_id, case when not in_loop then n end as n, step, child_id from steps where child_id is not null
        union
        select d.task_id, d.version_id, d.n, d.step, s.child_id
        from descendants d join signalbox.tasks t on t.id = d.child_id join steps s on s.version_id = t.version_id and s.child_id is not null
    ), looks as materialized (
        select * from own_looks
        union all
        select d.task_id, d.version_id, d.n, d.step, wanted.name
        from descendants d join signalbox.tasks t on t.id = d.child_id,
             lateral (select name from own_looks l where l.task_id = t.id and l.version_id is not distinct from t.version_id
                      union
                      select c ->> 'event' from jsonb_array_elements(t.cancel_on) c) wanted
    ), needs as (
        -- Ready, running and asleep. A failed one may be retried, but that is no reason to keep every name.
        select l.name, x.since_seq as seq, l.task_id
        from (select execution_id, task_id, true as live from signalbox.jobs
              union all
              select execution_id, task_id, false from signalbox.execution_outcomes where state = 'failed') j
        cross join lateral (select since_seq, version_id from signalbox.execution_log
                            where id = j.execution_id and j.task_id in (select task_id from looks) offset 0) x
        join looks l on l.task_id = j.task_id and coalesce(l.version_id, 0) = coalesce(x.version_id, 0)
        where (j.live or l.name <> '')
          and (select true from signalbox.execution_steps where execution_id = j.execution_id and step = l.step) is null
        union all
        -- Waiting, with other waits to come.
        select l.name, w.seq, l.task_id
        from (select task_id, step, min(origin_seq) as seq from signalbox.event_subscriptions where kind = 'wait' and not cancels and branch = 0 group by 1, 2) w
        join looks l on l.task_id = w.task_id
        where l.n is null or l.n > (select max(n) from steps where version_id = l.version_id and step = split_part(w.step, '.', 1))
        union all
        -- Yet to arm its cancel_on, or to do so again if it is retried.
        select c ->> 'event', (select since_seq from signalbox.execution_log where id = j.execution_id), t.id
        from signalbox.tasks t
        cross join jsonb_array_elements(t.cancel_on) c
        join (select execution_id, task_id from signalbox.jobs where to_arm
              union all
              select execution_id, task_id from signalbox.execution_outcomes where state = 'failed') j on j.task_id = t.id
        union all
        -- Waiting, and yet to look back.
        select event_name, since_seq, task_id from signalbox.event_subscriptions
        where id = any (array(select subscription_id from signalbox.new_waits))
        union all
        -- Not started, as its event is not dispatched or is being debounced.
        select l.name, e.seq, l.task_id
        from (select name, min(batch) as seq from signalbox.internal_queue group by name
              union all
              select (select name from signalbox.event_log where id = event_id), seq
              from (select distinct on (task_id) event_id, seq from signalbox.debounces order by task_id, seq) oldest
              union all
              select name, min(seq) from signalbox.event_log
              where id = any (array(select event_id from signalbox.dispatch_failures where state = 'failed')) group by name) e
        join signalbox.event_subscriptions s on s.kind <> 'wait' and signalbox.name_fits(s.event_name, e.name)
        join signalbox.tasks t on t.id = s.task_id
        join looks l on l.task_id = t.id and l.version_id is not distinct from t.version_id
    )
    select coalesce(jsonb_object_agg(name, jsonb_build_object('seq', seq, 'task', task)), '{}')
    from (select distinct on (n.name) n.name, n.seq, t.name as task
          from (select name, task_id, min(seq) as seq from needs group by 1, 2) n join signalbox.tasks t on t.id = n.task_id
          order by n.name, n.seq) earliest
$$;
