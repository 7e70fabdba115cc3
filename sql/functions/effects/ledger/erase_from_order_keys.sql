-- Gives all open effects under an order key that is being erased another one together, so that they keep their order.
create or replace function signalbox.erase_from_order_keys(p_erasures signalbox.erasure[]) returns void
language plpgsql volatile as $$
declare
    v_key text;
    v_new text;
begin
    for v_key in select distinct o.order_key from unnest(p_erasures) e join signalbox.open_effects o using (effect_id)
                 where signalbox.erased_text(o.order_key, e) <> o.order_key loop
        v_new := '[erased] ' || gen_random_uuid();
        update signalbox.open_effects set order_key = v_new where order_key = v_key;
        update signalbox.order_checks set order_key = v_new where order_key = v_key;
    end loop;
end
$$;
