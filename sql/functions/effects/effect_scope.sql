-- What keys, mutes and destinations see of an effect: its `event` and its `data`.
create or replace function signalbox.effect_scope(p_event_id uuid, p_execution_id uuid, p_data jsonb) returns jsonb
language plpgsql stable as $$
declare
    v_scope jsonb;
begin
    select jsonb_build_object('event', signalbox.event_scope(e)) into v_scope from signalbox.event_log e where id = p_event_id;
    if not found then
        select signalbox.execution_scope(x) into v_scope from signalbox.execution_log x where id = p_execution_id;
    end if;
    return v_scope || jsonb_build_object('data', coalesce(p_data, v_scope #> '{event,payload}'));
end
$$;
