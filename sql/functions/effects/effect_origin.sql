-- What an effect takes from its event or execution, and whether its message may be large.
create or replace function signalbox.effect_origin(p_event_id uuid, p_execution_id uuid, p_message text, p_data jsonb)
returns table (engine_born boolean, is_large boolean)
language sql stable as $$
    select engine_born, is_large or signalbox.is_large(p_message) or signalbox.is_large(p_data)
    from (select engine_born, signalbox.is_large(payload) or signalbox.is_large(metadata) as is_large
          from signalbox.event_log where id = p_event_id
          union all
          select engine_born, signalbox.is_large(input) or signalbox.is_large(metadata)
          from signalbox.execution_log where id = p_execution_id
          limit 1) origin
$$;
