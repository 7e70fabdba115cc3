-- What an event has at a channel's destination_paths. Events that agree in this go to one place.
create or replace function signalbox.destination_of(p_paths text[], p_scope jsonb) returns jsonb
language plpgsql immutable as $$
declare
    v_path   text;
    v_values jsonb := '[]';
begin
    foreach v_path in array p_paths loop
        v_values := v_values || jsonb_build_array(p_scope #> signalbox.path_keys(v_path));
    end loop;
    return v_values;
end
$$;
