-- A version 7 UUID. Ids that begin with their time are appended to an index, not scattered over it.
create or replace function signalbox.new_id(p_at timestamptz) returns uuid
language sql volatile as $$
    select encode(set_bit(set_bit(
        overlay(uuid_send(gen_random_uuid())
                placing substring(int8send((date_part('epoch', p_at) * 1000)::bigint) from 3) from 1 for 6),
        52, 1), 53, 1), 'hex')::uuid
$$;
