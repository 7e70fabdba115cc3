-- Whether an effect has ended without ever arriving, for certain.
create or replace function signalbox.is_unsent(p_effect_id bigint) returns boolean
language plpgsql volatile as $$
begin
    return (select not has_arrived and (status = 'failed' or status = 'discarded' and reopens_as <> 'ambiguous')
            from signalbox.effect_states where effect_id = p_effect_id);
end
$$;
