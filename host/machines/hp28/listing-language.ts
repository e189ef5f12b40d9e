export default "rpl";
