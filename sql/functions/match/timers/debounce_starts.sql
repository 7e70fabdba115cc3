-- Holds back the starts of tasks with a debounce, and returns the others, with those whose debounce these events show to have
-- ended. It goes by when the events were emitted. An event whose key has no value is like no other, and is not held back.
create or replace function signalbox.debounce_starts(p_starts signalbox.wanted_start[]) returns signalbox.wanted_start[]
language plpgsql volatile as $$
declare
    v_tasks  integer[] := array(select id from signalbox.tasks where debounce_period is not null);
    v_next   record;
    v_open   signalbox.debounces;
    v_opens  signalbox.debounces[] := '{}';
    v_passed signalbox.debounced_events[] := '{}';
    v_starts signalbox.wanted_start[];
begin
    if v_tasks = '{}' then
        return p_starts;
    end if;
    v_starts := array(select s from unnest(p_starts) s where task_id <> all (v_tasks));
    for v_next in
        select *, lag(false, 1, true) over keys as is_first, lead(false, 1, true) over keys as is_last
        from (select s.*, t.debounce_period, t.debounce_max, signalbox.key_hash(signalbox.filled_key(t.debounce_by, e.scope)) as key_hash
              from unnest(p_starts) s
              cross join lateral (select * from signalbox.tasks where id = s.task_id offset 0) t
              cross join lateral (select jsonb_build_object('event', signalbox.event_scope(e)) as scope
                                  from signalbox.event_log e where id = s.event_id offset 0) e
              where s.task_id = any (v_tasks) offset 0) keyed
        window keys as (partition by task_id, key_hash order by seq)
    loop
        if v_next.key_hash is null then
            v_starts := array_append(v_starts, row(v_next.task_id, v_next.event_id, v_next.emitted_at, v_next.seq)::signalbox.wanted_start);
            continue;
        elsif v_next.is_first then
            select * into v_open from signalbox.debounces where task_id = v_next.task_id and key_hash = v_next.key_hash;
        end if;
        if v_next.seq < v_open.seq then
            v_passed := array_append(v_passed, row(v_next.event_id, v_open.event_id, v_next.task_id)::signalbox.debounced_events);
        else
            if v_next.emitted_at < v_open.due_at then
                v_passed := array_append(v_passed, row(v_open.event_id, v_next.event_id, v_next.task_id)::signalbox.debounced_events);
            else
                if v_open.event_id is not null then
                    v_starts := array_append(v_starts, row(v_open.task_id, v_open.event_id, v_open.emitted_at, v_open.seq)::signalbox.wanted_start);
                end if;
                v_open.first_at := v_next.emitted_at;
            end if;
            v_open := row(v_next.key_hash, v_next.event_id, v_next.seq, v_open.first_at, v_next.emitted_at,
                          least(v_next.emitted_at + v_next.debounce_period, v_open.first_at + v_next.debounce_max), v_next.task_id);
        end if;
        if v_next.is_last then
            v_opens := array_append(v_opens, v_open);
        end if;
    end loop;

    insert into signalbox.debounced_events select * from unnest(v_passed) on conflict do nothing;
    insert into signalbox.debounces select * from unnest(v_opens)
    on conflict (task_id, key_hash) do update
    set (event_id, seq, first_at, emitted_at, due_at) = (excluded.event_id, excluded.seq, excluded.first_at, excluded.emitted_at, excluded.due_at);
    return v_starts;
end
$$;
