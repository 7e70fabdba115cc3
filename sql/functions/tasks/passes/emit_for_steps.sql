-- Stores the events of the emit steps among these actions. Returns the actions, with the id of each event as key.
-- An execution's `run` goes up whenever it emits another name, so its events keep their order though each batch has one name.
create or replace function signalbox.emit_for_steps(p_steps signalbox.step_action[]) returns signalbox.step_action[]
language plpgsql volatile as $$
declare
    v_now   timestamptz := signalbox.now();
    v_batch record;
    v_roots bigint;
    v_place integer;
begin
    -- Only the database knows which event a key stands for. Such a step is its execution's only action.
    for v_place in select ordinality from unnest(p_steps) with ordinality where dedupe_key is not null loop
        p_steps[v_place].key := signalbox.emit_with_key(p_steps[v_place]);
    end loop;
    perform signalbox.check_emit(name, value, null, metadata) from unnest(p_steps)
    where kind = 'emit' and (pg_column_size(value) >= 512 or pg_column_size(metadata) >= 512);
    for v_batch in
        select name, array_agg(a order by n) as steps, nextval('signalbox.event_batches') as number
        from (select a, (a).name, (a).run, n, row_number() over (partition by (a).run, (a).name order by n) - 1 as place
              from (select a, row_number() over () as n from unnest(p_steps) a where kind = 'emit' and dedupe_key is null) numbered) placed
        group by run, name, place / 1000 order by run, place / 1000, name
    loop
        perform signalbox.check_emit(v_batch.name, '{}', null, null);
        with stored as (
            insert into signalbox.event_log (emitted_at, seq, id, depth, engine_born, name, payload, metadata, root_id)
            select v_now, v_batch.number + a.ordinality - 1, a.key::uuid, x.depth + 1, x.engine_born, a.name, coalesce(a.value, 'null'),
                   coalesce(x.metadata || a.metadata, x.metadata, a.metadata), x.root_id
            from unnest(v_batch.steps) with ordinality a, signalbox.heritage_of(a.execution_id) x
            returning seq, depth, root_id
        )
        -- Once for each root, and in one order, so that two workers cannot deadlock.
        select count(signalbox.count_descendant((v_batch.steps[deepest]).execution_id, v_batch.name || ' was not emitted', events)) into v_roots
        from (select (array_agg(seq - v_batch.number + 1 order by depth desc))[1] as deepest, count(*)::integer as events
              from stored where depth > 1 group by root_id order by root_id) descendants;
        insert into signalbox.internal_queue values (v_now, v_batch.number, cardinality(v_batch.steps), v_batch.name);
    end loop;
    return p_steps;
end
$$;
