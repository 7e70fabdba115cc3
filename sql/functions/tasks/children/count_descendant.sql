-- heritage_of, for p_count events or a child that are being made. Raises, beginning with p_refusal, past the limits
-- on how deep and how many may follow from one root.
create or replace function signalbox.count_descendant(
    p_execution_id uuid, p_refusal text, p_count integer default 1,
    out depth smallint, out engine_born boolean, out metadata jsonb, out root_id uuid)
language plpgsql volatile as $$
#variable_conflict use_column
declare
    c_max_depth constant integer := 16;
    c_max_count constant integer := 10000;
    v_count     integer;
begin
    select * into depth, engine_born, metadata, root_id from signalbox.heritage_of(p_execution_id);
    if depth >= c_max_depth then
        raise '%: this execution is at the end of a chain of % that each emitted the next one''s event or invoked it, which is the limit. Do the workflows trigger each other in a circle?',
            p_refusal, c_max_depth using errcode = 'SB400';
    end if;

    -- What the root's own executions make is bounded by their code, and costs no count.
    if depth > 0 then
        insert into signalbox.fan_outs as f values (count_descendant.root_id, signalbox.now(), p_count)
        on conflict (root_id) do update set counted_at = excluded.counted_at, events = f.events + p_count
        returning events into v_count;
        if v_count > c_max_count then
            raise '%: % events have followed from %, children included, which is the limit. Do the workflows trigger each other in a circle?',
                p_refusal, c_max_count, root_id using errcode = 'SB413';
        end if;
    end if;
end
$$;
