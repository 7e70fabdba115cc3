-- What an event or a child inherits from the execution that makes it. Raises, beginning with p_refusal, past the limits
-- on how deep and how many may follow from one root.
create or replace function signalbox.count_descendant(
    p_execution_id uuid, p_refusal text, out depth smallint, out engine_born boolean, out metadata jsonb, out root_id uuid)
language plpgsql volatile as $$
#variable_conflict use_column
declare
    c_max_depth constant integer := 16;
    c_max_count constant integer := 10000;
    v_count     integer;
begin
    select x.depth, x.engine_born, coalesce(x.metadata, e.metadata), coalesce(x.root_id, e.root_id, x.event_id, x.id)
    into depth, engine_born, metadata, root_id
    from signalbox.execution_log x
    left join lateral (select metadata, root_id from signalbox.event_log where id = x.event_id offset 0) e on true
    where x.id = p_execution_id;
    if depth >= c_max_depth then
        raise '%: this execution is at the end of a chain of % that each emitted the next one''s event or invoked it, which is the limit. Do the workflows trigger each other in a circle?',
            p_refusal, c_max_depth using errcode = 'SB400';
    end if;

    -- What the root's own executions make is bounded by their code, and costs no count.
    if depth > 0 then
        insert into signalbox.fan_outs as f values (count_descendant.root_id, signalbox.now(), 1)
        on conflict (root_id) do update set counted_at = excluded.counted_at, events = f.events + 1
        returning events into v_count;
        if v_count > c_max_count then
            raise '%: % events have followed from %, children included, which is the limit. Do the workflows trigger each other in a circle?',
                p_refusal, c_max_count, root_id using errcode = 'SB413';
        end if;
    end if;
end
$$;
